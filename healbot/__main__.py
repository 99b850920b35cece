from healbot.cli.main import main

main()
