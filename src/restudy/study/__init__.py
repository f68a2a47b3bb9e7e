"""What a notebook calls: check parameters, find data, record results and judge claims."""

from restudy.study.opening import open_study
from restudy.study.study import Study

__all__ = ["Study", "open_study"]
