"""A stand-in for Train's Swift: a container is a folder."""

from pathlib import Path

from swiftclient.exceptions import ClientException


class Swift:
    def __init__(self, folder):
        self.url = folder

    def get_container(self, container):
        folder = Path(self.url, container)
        files = (path for path in folder.rglob("*") if path.is_file())
        return {}, [{"name": str(path.relative_to(folder))} for path in files]

    def get_object(self, container, name):
        try:
            return {}, Path(self.url, container, name).read_bytes()
        except OSError:
            raise ClientException(f"Object GET failed: {name}", http_status=404) from None

    def put_object(self, container, name, contents):
        path = Path(self.url, container, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        contents = contents.read() if hasattr(contents, "read") else contents
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
