from bayes_lab.cli import main

main()
