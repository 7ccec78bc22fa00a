def f():
    open("o.csv", "w").write("a,b,c\n1.5,2.5,\n")
