"""Actions that a GM's page keeps while it is out of range, and sends later."""
