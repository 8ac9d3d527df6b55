"""Finds a place where an eater swallows the stream of Gosper's gun, and proves the period of the two."""

import swarlife as sl

gun = sl.Pattern("gosper-gun")
eater = sl.Pattern("2o$obo$2bo$2b2o!")

# A glider that has flown for a while shows where the lane is.
lane = (gun[120] - gun)[:, 20:].bounding_box
assert lane

for dx in range(-8, 9):
    both = gun | eater.at(lane.x + lane.width + dx, lane.y + lane.height)
    closed = both[300]
    if closed.check_period(30) == (0, 0):
        identity = closed.identify()
        print(f"{identity.kind} of period {identity.period}, proven: {identity.proven}")
        print(closed.rle())
        break
