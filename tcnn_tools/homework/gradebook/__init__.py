"""The roster, who on it handed in what, and the totals."""
