from bayes_lab.hosts.cli import main

main()
