subdir('desktop')
