"""The inbox as a surface: the job's end of the connection, and notices."""
