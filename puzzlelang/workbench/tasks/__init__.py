"""What a worker does for the workbench. A task yields the fields of its result as they change."""
