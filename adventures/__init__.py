"""The bundled adventures: each folder here is one."""
