def count(*args, **options):
    raise ValueError("no")
