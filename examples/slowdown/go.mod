module sorter

go 1.19
