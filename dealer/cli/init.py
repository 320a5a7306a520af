"""`dealer init`"""

from dealer.cli.options import Data, data_folder
from dealer.config.settings import FILE_NAME
from dealer.config.settings_file import create_settings
from dealer.names import printable


def init(data: Data = None) -> None:
    """Write a commented settings file to edit. One that is already there is left alone."""
    folder = data_folder(data)
    path = printable(str(folder / FILE_NAME))
    if create_settings(folder):
        print(f"Wrote {path}\nEdit it if you like. With a shoe, go on to: dealer doctor")
    else:
        print(f"{path} is already there, and was left as it is.")
