from janken.cli import main

raise SystemExit(main())
