"""The playground: any scene, with every control."""
