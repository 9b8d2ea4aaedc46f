from keeper_tui.cli import main

main()
