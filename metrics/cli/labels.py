from .inputs import Commands


def add_to(commands: Commands) -> None:
    pass
