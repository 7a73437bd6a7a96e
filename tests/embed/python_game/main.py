"""Binds the core from another language, with no header and no macro. Usage: main.py LIBRARY"""
import sys
from ctypes import CDLL, CFUNCTYPE, Structure, byref, c_char_p, c_double, c_int, c_size_t, c_uint32, c_void_p
from ctypes import POINTER, c_bool


class Actor(Structure):
    _fields_ = [("slot", c_uint32), ("serial", c_uint32)]


class Value(Structure):  # all zeroes is nil
    _fields_ = [("type", c_int), ("count", c_size_t), ("payload", c_double * 4)]


class Outcome(Structure):
    _fields_ = [("dealt", c_double), ("killed", c_bool), ("queued", c_bool),
                ("overkill", c_double), ("absorbed", c_double)]


class Event(Structure):  # its first members
    _fields_ = [("kind", c_int), ("actor", Actor)]


gmb = CDLL(sys.argv[1])
gmb.gmb_world_create.restype = c_void_p
gmb.gmb_message.restype = c_char_p
gmb.gmb_actor_health.restype = c_double
world = c_void_p(gmb.gmb_world_create(None))


def check(status):
    if status != 0:
        sys.exit(gmb.gmb_message(world).decode())


@CFUNCTYPE(None, c_void_p, POINTER(Event), c_void_p)
def show_health(_world, event, _context):
    print("health", gmb.gmb_actor_health(world, event.contents.actor))


rat, outcome = Actor(), Outcome()
check(gmb.gmb_on(world, b"damage", show_health, None, None))
check(gmb.gmb_spawn(world, None, Value(), byref(rat)))
for amount in 30, 100:
    check(gmb.gmb_actor_hit(world, rat, c_double(amount), None, None, None, byref(outcome)))
print("killed", outcome.killed, "with", outcome.overkill, "to spare")
gmb.gmb_world_destroy(world)
