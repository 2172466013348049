"""What runs inside Pyodide: in the browser's worker, or under Node.js during a build."""
