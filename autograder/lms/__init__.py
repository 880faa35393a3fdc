"""To and from learning management systems."""
