"""Every stored format. `migrations.py` holds their versions."""
