"""From a learning management system's download to `submitted/`, and from the gradebook back."""
