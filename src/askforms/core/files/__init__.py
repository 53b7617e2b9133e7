"""The files of an ask: finding them, telling their type, and keeping private copies."""
