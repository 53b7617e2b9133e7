"""What makes two asks the same question, in any process and any release.

Version 2 of the store hashes what the caller passed, and nothing that askforms made of it. A change
to what is hashed in this package makes everyone's stored answers ask again.
"""

from askforms.store.identity.questions import Identity, identify, identify_parts

__all__ = ["Identity", "identify", "identify_parts"]
