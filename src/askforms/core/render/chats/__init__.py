"""Chat messages of OpenAI, Anthropic and LangChain, read into one shape."""
