"""Where the decision changes: surfaces, regions and meshes."""
