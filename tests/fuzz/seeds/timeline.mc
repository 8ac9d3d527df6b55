[M2]
#R B3/S23
#G 4
#OFFSET 5 6
#FRAMES 2 0 2^2
.*$..*$***$
4 0 1 0 1
#FRAME 1 2
5 2 0 0 2
