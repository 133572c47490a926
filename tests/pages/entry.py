"""The script that AppTest runs, since it cannot run an `st.App`."""

import app

app.main()
