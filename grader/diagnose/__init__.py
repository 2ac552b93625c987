"""Explain marks. Nothing here can change one."""
