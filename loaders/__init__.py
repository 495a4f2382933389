"""From files to a study: formats/ reads them, transcriptions/ gives their forms segments, and store/ keeps them."""
