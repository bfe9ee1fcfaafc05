import sys

INSTALL_TRAINING = f'{sys.executable} -m pip install -e ".[train]"'


class InputError(Exception):
    """A fault that the user can put right. Its message is the one line that they see."""
