module trial

go 1.21
