"""The handouts of the built-in exercises. Only `grade starter` reads them."""
