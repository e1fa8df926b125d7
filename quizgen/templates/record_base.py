"""What the records of a bank's YAML files are made from."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

T = TypeVar("T")


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


OneOrMore = Annotated[list[T], BeforeValidator(_listed)]


class Record(BaseModel):
    """A mapping in a YAML file, in which an unknown key is a fault."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def about(description: str, default: object = ..., **more: Any) -> Any:
    """A key with a description, which editors show. `more` is for pydantic's Field."""
    return Field(default, description=description, **more)
