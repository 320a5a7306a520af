from dealer.cli.main import main

main()
