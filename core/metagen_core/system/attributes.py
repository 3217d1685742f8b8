"""Carries a file's owner, extended attributes and access list over to the file that replaces it."""

import errno
import os
import sys

from ..errors import DocumentError
from .atomic import File

ACCESS_LIST = "system.posix_acl_access"
_AS_OWNER = "Run metagen as the file's owner"
_DACL_SECURITY_INFORMATION = 4
"""Asks Windows for the discretionary access list."""


def keep_owner(descriptor: int, before: os.stat_result) -> None:
    """Gives an open file the owner and group of the one that it replaces."""
    now = os.fstat(descriptor)
    if (now.st_uid, now.st_gid) != (before.st_uid, before.st_gid):
        try:
            os.fchown(descriptor, before.st_uid, before.st_gid)
        except PermissionError:
            raise DocumentError(f"its owner or group could not be kept. {_AS_OWNER}") from None


def keep_attributes(file: File, temporary: str, descriptor: int) -> None:
    """Copies the extended attributes and the access list of `file` to the open temporary file."""
    try:
        if sys.platform == "darwin":
            import posix

            with open(file, "rb") as source:  # Python has no calls for attributes on macOS, but it has copyfile(3).
                posix._fcopyfile(source.fileno(), descriptor, posix._COPYFILE_ACL | posix._COPYFILE_XATTR)
        elif sys.platform == "win32":
            copy_windows_access_list(file, temporary)
        else:
            _copy_extended_attributes(file, descriptor)
    except PermissionError:
        raise DocumentError(f"its extended attributes or access list could not be kept. {_AS_OWNER}") from None


def extended_attributes(file: File | int) -> dict[str, bytes]:
    """A file's extended attributes, where Python and the file system have them."""
    if sys.platform != "linux":
        return {}
    try:
        return {name: os.getxattr(file, name) for name in os.listxattr(file)}
    except OSError as error:
        if error.errno in (errno.ENOTSUP, errno.ENOSYS):
            return {}
        raise


def copy_windows_access_list(file: File, other: File) -> None:
    """Gives `other` the discretionary access list of `file`. Does nothing on other systems."""
    if sys.platform == "win32":
        import ctypes

        security = ctypes.WinDLL("advapi32", use_last_error=True)
        wanted = _DACL_SECURITY_INFORMATION
        size = ctypes.c_ulong()
        security.GetFileSecurityW(os.fspath(file), wanted, None, 0, ctypes.byref(size))
        if not size.value:  # FAT has no access lists.
            return
        descriptor = ctypes.create_string_buffer(size.value)
        was_read = security.GetFileSecurityW(os.fspath(file), wanted, descriptor, size, ctypes.byref(size))
        if not was_read or not security.SetFileSecurityW(os.fspath(other), wanted, descriptor):
            raise ctypes.WinError(ctypes.get_last_error())


def _copy_extended_attributes(file: File, descriptor: int) -> None:
    """Gives an open file the attributes of `file`, and drops an access list that it only inherited from its folder."""
    wanted = extended_attributes(file)
    inherited = extended_attributes(descriptor)
    for name, value in wanted.items():
        if inherited.get(name) != value:
            os.setxattr(descriptor, name, value)
    if ACCESS_LIST in inherited and ACCESS_LIST not in wanted:
        os.removexattr(descriptor, ACCESS_LIST)
