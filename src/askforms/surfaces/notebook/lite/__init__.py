"""The wait in JupyterLite, whose kernel is Pyodide in a worker of the page, with no threads."""
