<h1>Coppice</h1>
