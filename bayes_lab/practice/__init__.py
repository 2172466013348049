"""Generated exercises, their marking, and challenges on the stage."""
