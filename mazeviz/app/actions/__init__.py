"""What the user can do. Each action is a function of the state."""
