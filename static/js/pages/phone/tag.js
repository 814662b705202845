// Takes a scanned tag's code out of the address, so that Back or a reload doesn't scan it again.
history.replaceState(null, "", location.pathname);
