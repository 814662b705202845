"""Playing through a power cut: what is printed beforehand, and what is typed in afterwards."""
