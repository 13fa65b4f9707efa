"""What turns boards into PNG and GIF. It runs in other processes, so it imports no Django."""
