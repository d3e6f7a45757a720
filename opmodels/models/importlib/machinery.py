"""The classes of the import system."""

from ...product._import.loading import ModuleSpec as ModuleSpec
from ...product._import.specs import BuiltinImporter as BuiltinImporter
from ...product._import.specs import FrozenImporter as FrozenImporter
from ...product._import.specs import PathFinder as PathFinder
from ...product._import.specs import SourceFileLoader as SourceFileLoader

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = [".pyc"]
