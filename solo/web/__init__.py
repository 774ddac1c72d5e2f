"""The browser as a face: `solo publish` and the page that it writes."""
