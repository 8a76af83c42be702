"""What answers each request of the page. `routes` lists them all."""
