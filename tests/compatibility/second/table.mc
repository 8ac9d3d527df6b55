[M2] (swarlife)
#R WireWorld
#G 3
#C swarlife-checkpoint 1 start=18b4993f9e2a8e8e state=16f19e23db1bf9be
1 0 0 3 3
1 0 0 3 2
2 0 0 1 2
1 0 0 1 3
2 0 0 4 1
3 0 0 3 5
2 0 0 1 0
3 0 0 7 0
4 0 0 6 8
5 0 9 0 0
