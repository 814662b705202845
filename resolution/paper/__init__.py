"""Play without power: what is printed beforehand, and what is typed in afterwards."""
