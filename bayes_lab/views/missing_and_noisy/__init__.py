"""Lesson 5: deciding when a feature is lost or blurred. Equations 13 and 14."""
