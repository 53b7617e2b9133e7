"""LangGraph and LangChain: run a graph and answer its interrupts with forms."""

from askforms.agents.extras import needs

with needs("langgraph"):
    from askforms.agents.langgraph.driver import run, run_async
    from askforms.agents.langgraph.form_tools import tools

__all__ = ["run", "run_async", "tools"]
