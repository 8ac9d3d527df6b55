# Apart from the viewer's other tests, so that the race check need compile only this one.
swarlife_add_tests(server swarlife_viewer)
