"""What the usage log and the transcripts show: stats, gaps, audit and the monitor."""
