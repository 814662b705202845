from resolution.models.door import CodeGuess, PhoneArrival
from resolution.models.downtime import Downtime, DowntimeItem, DowntimePeriod, DowntimeText, Question
from resolution.models.games import Attendance, Game
from resolution.models.handouts import Addressee, Handout, HandoutPart, HandoutPicture
from resolution.models.messages import Delivery, Message, Reply
from resolution.models.plots import Plot, PlotPart
from resolution.models.presence import Presence
from resolution.models.scenes import Role, Scene, SceneHandout
from resolution.models.sessions import Entry, FinalState, GameSession
