"""Where frames come from, and the threads that read them."""
