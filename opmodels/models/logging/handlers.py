"""Handlers that write to files and the network. Making one is `blocked`."""

from .._unmodelled import blocked_class

RotatingFileHandler = blocked_class("logging.handlers.RotatingFileHandler")
TimedRotatingFileHandler = blocked_class("logging.handlers.TimedRotatingFileHandler")
WatchedFileHandler = blocked_class("logging.handlers.WatchedFileHandler")
SocketHandler = blocked_class("logging.handlers.SocketHandler")
DatagramHandler = blocked_class("logging.handlers.DatagramHandler")
SysLogHandler = blocked_class("logging.handlers.SysLogHandler")
SMTPHandler = blocked_class("logging.handlers.SMTPHandler")
HTTPHandler = blocked_class("logging.handlers.HTTPHandler")
