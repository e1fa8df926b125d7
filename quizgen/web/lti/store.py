"""Empty. It goes once the import contract no longer names it."""
