"""The server of `askforms inbox`, where people answer jobs that run while nobody watches."""
