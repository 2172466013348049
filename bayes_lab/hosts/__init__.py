"""The ways to reach the app: a server, the command line and scripts."""
